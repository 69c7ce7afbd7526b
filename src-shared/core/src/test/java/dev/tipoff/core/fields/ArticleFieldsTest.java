package dev.tipoff.core.fields;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArticleFieldsTest {
    private static final SiteFields DECLARED = SiteFields.of(
            "",
            Map.of(
                    "rent",
                    "number",
                    "free_from",
                    "date",
                    "pets",
                    "boolean",
                    "heating",
                    "Keyword",
                    "place",
                    "location"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'rent': ' 850 ', 'unknown': {'a': 1}}          | {'rent':850}
            {'RENT': [9.50, 1e3, null, '9.5']}              | {'rent':[9.5,1000]}
            {'rent': [48.208174300000003, 1e-100, 1e21]}    | {'rent':[48.2081743,1E-100,1000000000000000000000]}
            {'rent': '', 'heating': [], 'pets': null}       | {}
            []                                              | {}
            {'freeFrom': '2027-02-01', 'pets': 'No'}        | {'free_from':'2027-02-01','pets':false}
            {'free_from': '2027-02-01 09:30+01:00'}         | {'free_from':'2027-02-01T08:30:00Z'}
            {'heating': [' Heat  pump ', 17, true]}         | {'heating':['Heat pump','17','true']}
            {'place': {'latitude': '48.20', 'lng': 16.4}}   | {'place':{'lat':48.2,'lon':16.4}}
            {'place': ['-90, 180', '0 0']}                  | {'place':[{'lat':-90,'lon':180},{'lat':0,'lon':0}]}
            """)
    void valuesAreReadAsSitesSendThemAndReadBackTheSame(String given, String clean) throws IOException {
        ArticleFields fields = read(given);

        assertThat(fields.json()).hasToString(clean.replace('\'', '"'));
        assertThat(read(clean)).isEqualTo(fields);
        assertThat(ArticleFields.ofStored(
                        new ObjectMapper().readTree(fields.stored().toString())))
                .isEqualTo(fields);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'rent': 'on request'}               | fields.rent must be a number
            {'rent': '1,200'}                    | fields.rent must be a number
            {'rent': [1, true]}                  | fields.rent must be a number
            {'rent': 1e999999999}                | fields.rent must be a number
            {'rent': {'amount': 5}}              | fields.rent must be a number
            {'free_from': '01.02.2027'}          | fields.free_from "01.02.2027" is not a date
            {'pets': 'ask'}                      | fields.pets must be true or false
            {'heating': {'kind': 'gas'}}         | fields.heating must be text
            {'place': {'lat': 116.4, 'lon': 39}} | fields.place must be a place
            {'place': {'lat': 48.2}}             | fields.place must be a place
            {'place': [16.4, 48.2]}              | fields.place must be a place
            'rent=900'                           | fields must be a JSON object
            """)
    void aValueThatCannotBeReadIsRefusedWithItsFieldsName(String given, String message) {
        assertThatThrownBy(() -> read(given)).isInstanceOf(BadInput.class).hasMessageStartingWith(message);
    }

    @Test
    void aSiteThatDeclaresNoneMaySendAnything() {
        assertThat(ArticleFields.read(JsonInput.parse("[1]"), SiteFields.NONE)).isEqualTo(ArticleFields.NONE);
    }

    @ParameterizedTest
    @CsvSource({
        "rent,money,Use one of",
        "Title,keyword,query language",
        "2nd,number,another name",
        "p-e-t-s,date,two spellings"
    })
    void aDeclarationThatCannotWorkIsRefusedWithItsSetting(String name, String type, String message) {
        assertThatThrownBy(() -> SiteFields.of("tipoff.fields.", Map.of(name, type, "pets", "boolean")))
                .hasMessageStartingWith("tipoff.fields.")
                .hasMessageContaining(name)
                .hasMessageContaining(message);
    }

    @Test
    void aLabelNeedsItsField() {
        assertThatThrownBy(() -> FieldLabels.of(Map.of("rnet", "Rent"), DECLARED))
                .hasMessageContaining("tipoff.fields.rnet");
    }

    private static ArticleFields read(String json) {
        return ArticleFields.read(JsonInput.parse(json.replace('\'', '"')), DECLARED);
    }
}
