package dev.tipoff.notifier.web.page;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.install.Resources;
import dev.tipoff.delivery.render.BrandFolder;
import io.quarkus.qute.EngineBuilder;
import io.quarkus.qute.EvalContext;
import io.quarkus.qute.NamespaceResolver;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.CompletionStage;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The wording of the pages: {@code words.properties}, with the brand folder's file of that name laid over it. A template
 * writes {@code {words:key}} or {@code {words:key(value)}}, and the result is escaped like any other text.
 */
@Singleton
public class Words {

    private static final String FILE = "words.properties";
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");

    private final Properties words = parse(Resources.text(Words.class, "/" + FILE));

    Words(BrandFolder folder) {
        Properties own = parse(folder.text(FILE).orElse(""));
        List<String> unknown = own.stringPropertyNames().stream()
                .filter(key -> words.getProperty(key) == null)
                .sorted()
                .toList();
        if (!unknown.isEmpty()) {
            throw new BadInput(
                    FILE + " in tipoff.brand.folder has keys that no page uses: " + String.join(", ", unknown));
        }
        words.putAll(own);
    }

    /** Puts the values in the places {@code {0}}, {@code {1}}. Where the first is 1, {@code key_one} is preferred. */
    public String say(String key, Object... values) {
        String text = requireNonNull(words.getProperty(key), () -> FILE + " has no key " + key);
        if (values.length > 0 && values[0] instanceof Number count && count.longValue() == 1) {
            text = words.getProperty(key + "_one", text);
        }
        return PLACE.matcher(text).replaceAll(place -> {
            int index = Integer.parseInt(place.group(1));
            return Matcher.quoteReplacement(index < values.length ? spell(values[index]) : place.group());
        });
    }

    /** The word for one of a set, such as {@code day_monday}. */
    public String of(String set, Enum<?> member) {
        return say(set + "_" + member.name().toLowerCase(Locale.ROOT));
    }

    void offerToTemplates(@Observes EngineBuilder engine) {
        engine.addNamespaceResolver(
                NamespaceResolver.builder("words").resolveAsync(this::resolve).build());
    }

    private CompletionStage<Object> resolve(EvalContext call) {
        return Each.map(call.getParams(), 1, value -> Uni.createFrom().completionStage(call.evaluate(value)))
                .<Object>map(values -> say(call.getName(), values.toArray()))
                .subscribeAsCompletionStage();
    }

    private String spell(Object value) {
        return value instanceof Number number
                ? String.format(Locale.US, "%,d", number.longValue()).replace(",", words.getProperty("thousands", ""))
                : value.toString();
    }

    private static Properties parse(String text) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInput(FILE + " cannot be read: " + e.getMessage());
        }
        return properties;
    }
}
