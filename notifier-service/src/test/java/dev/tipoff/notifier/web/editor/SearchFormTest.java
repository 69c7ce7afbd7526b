package dev.tipoff.notifier.web.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchFormTest {
    private static final SiteFields DECLARED = SiteFields.of(
            "", Map.of("free", "date", "heating", "keyword", "pets", "boolean", "place", "location", "rent", "number"));

    private static final List<FieldControl> EMPTY = DECLARED.all().stream()
            .map(field -> FieldControl.empty(field, field.name()))
            .toList();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            loft OR attic rent:<=900                                     | loft OR attic          | rent=/900
            free:>=2027-02-01 pets:false rent:500..900.5                 | ``                     | free=2027-02-01/ pets=false/ rent=500/900.5
            heating:(Gas OR "heat pump" OR "wood, coal")                 | ``                     | heating=Gas, heat pump, "wood, coal"/
            heating:gas loft place:within(48.2,16.4,3mi)                 | heating:gas loft       | place=48.2, 16.4/3mi
            loft OR rent:<=900                                           | loft OR rent:<=900     | ``
            loft NOT rent:>=900                                          | loft NOT rent:>=900    | ``
            loft rent:<900                                               | loft rent:<900         | ``
            "a rent:<=900"                                               | "a rent:<=900"         | ``
            """)
    void aStoredQueryFillsTheControlsThatGiveItAgain(String stored, String words, String filled) {
        SearchForm form = formOf(QueryText.of(stored).under(GrammarVersion.CURRENT, DECLARED));

        assertThat(form.words()).isEqualTo(words);
        assertThat(form.controls().stream()
                        .filter(control -> !control.filter().isEmpty())
                        .map(control -> control.label() + '=' + control.first() + '/' + control.second())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(filled);
        assertThat(form.unchanged()).isPresent();
    }

    @Test
    void aFilterThatWasSavedAsTextStaysAmongTheWords() {
        assertThat(formOf(QueryText.of("loft rent:<=900")).words()).isEqualTo("loft rent:<=900");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            heating | gas) OR (x, or, -oil | heating:("gas) OR (x" OR "or" OR "-oil")
            heating | list:secret          | heating:"list:secret"
            rent    | 5 OR loft            | rent:">=5 OR loft"
            place   | Vienna, Austria      | place:"Vienna, Austria"
            """)
    void whatIsTypedIntoAControlStaysItsValue(String name, String typed, String filter) {
        assertThat(new FieldControl(DECLARED.named(name).orElseThrow(), name, typed, "").filter())
                .isEqualTo(filter);
    }

    private static SearchForm formOf(QueryText query) {
        return SearchForm.of(
                new Alert(
                        "a",
                        "s",
                        query,
                        null,
                        Schedule.immediate(),
                        AlertStatus.ACTIVE,
                        null,
                        Instant.EPOCH,
                        null,
                        AlertOptions.DEFAULT),
                EMPTY);
    }
}
