package dev.tipoff.text.forms;

import static dev.tipoff.text.forms.Stemmer.inPlace;
import static dev.tipoff.text.forms.Stemmer.replacing;
import static dev.tipoff.text.forms.Stemmer.snowball;

import dev.tipoff.text.tokens.Folding;
import dev.tipoff.text.tokens.Token;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.bg.BulgarianStemmer;
import org.apache.lucene.analysis.cz.CzechStemmer;
import org.apache.lucene.analysis.de.GermanLightStemmer;
import org.apache.lucene.analysis.es.SpanishLightStemmer;
import org.apache.lucene.analysis.es.SpanishPluralStemmer;
import org.apache.lucene.analysis.fi.FinnishLightStemmer;
import org.apache.lucene.analysis.fr.FrenchLightStemmer;
import org.apache.lucene.analysis.hi.HindiStemmer;
import org.apache.lucene.analysis.it.ItalianLightStemmer;
import org.apache.lucene.analysis.lv.LatvianStemmer;
import org.apache.lucene.analysis.pt.PortugueseLightStemmer;
import org.apache.lucene.analysis.ru.RussianLightStemmer;
import org.apache.lucene.analysis.sv.SwedishLightStemmer;
import org.tartarus.snowball.ext.CatalanStemmer;
import org.tartarus.snowball.ext.DanishStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.EstonianStemmer;
import org.tartarus.snowball.ext.German2Stemmer;
import org.tartarus.snowball.ext.GreekStemmer;
import org.tartarus.snowball.ext.HungarianStemmer;
import org.tartarus.snowball.ext.LithuanianStemmer;
import org.tartarus.snowball.ext.NorwegianStemmer;
import org.tartarus.snowball.ext.RomanianStemmer;
import org.tartarus.snowball.ext.RussianStemmer;
import org.tartarus.snowball.ext.SwedishStemmer;

/**
 * The languages whose word forms are known. Korean, Chinese, Japanese and Thai need no entry: their scripts tell the
 * tokenizer what to do, in a text of any language.
 *
 * <p>A change to the keys of a word needs the next analysis version, since indices hold the keys.
 */
public enum Language {
    ARABIC("ar", "العربية", "و", new ArabicForms()),
    BULGARIAN("bg", "Български", "и", inPlace(new BulgarianStemmer()::stem)),
    CATALAN("ca", "Català", "i", snowball(CatalanStemmer::new)),
    CZECH("cs", "Čeština", "a", inPlace(new CzechStemmer()::stem)),
    DANISH("da", "Dansk", "og", snowball(DanishStemmer::new)),
    GERMAN("de", "Deutsch", "und", snowball(German2Stemmer::new).then(inPlace(new GermanLightStemmer()::stem))),
    GREEK("el", "Ελληνικά", "και", snowball(GreekStemmer::new)),
    ENGLISH("en", "English", "and", new EnglishForms()),
    SPANISH(
            "es",
            "Español",
            "y",
            inPlace(new SpanishPluralStemmer()::stem).then(inPlace(new SpanishLightStemmer()::stem))),
    ESTONIAN("et", "Eesti", "ja", snowball(EstonianStemmer::new)),
    FINNISH("fi", "Suomi", "ja", inPlace(new FinnishLightStemmer()::stem)),
    FRENCH("fr", "Français", "et", inPlace(new FrenchLightStemmer()::stem)),
    HINDI("hi", "हिन्दी", "और", inPlace(new HindiStemmer()::stem)),
    HUNGARIAN("hu", "Magyar", "es", snowball(HungarianStemmer::new)),
    // Lucene's stemmer leaves words of under six letters alone, such as "anno" and "anni".
    ITALIAN(
            "it",
            "Italiano",
            "e",
            inPlace(new ItalianLightStemmer()::stem).then(replacing("(?<=...)(?:(?<=[cg])h[ie]|i?[aeio])", ""))),
    LITHUANIAN("lt", "Lietuvių", "ir", snowball(LithuanianStemmer::new)),
    LATVIAN("lv", "Latviešu", "un", inPlace(new LatvianStemmer()::stem)),
    DUTCH("nl", "Nederlands", "en", snowball(DutchStemmer::new)),
    NORWEGIAN("no", "Norsk", "og", snowball(NorwegianStemmer::new)),
    POLISH("pl", "Polski", "i", new PolishForms()),
    PORTUGUESE(
            "pt",
            "Português",
            "e",
            inPlace(new PortugueseLightStemmer()::stem).then(inPlace(new PortugueseLightStemmer()::stem))),
    ROMANIAN("ro", "Română", "si", snowball(RomanianStemmer::new)),
    // A vowel drops out of рынок and конец when they take an ending.
    RUSSIAN(
            "ru",
            "Русский",
            "и",
            snowball(RussianStemmer::new)
                    .or(inPlace(new RussianLightStemmer()::stem)
                            .then(replacing("(?<=...)(?:[оеёь](к)|[еьйи](ц))", "$1$2")))),
    SWEDISH(
            "sv",
            "Svenska",
            "och",
            snowball(SwedishStemmer::new)
                    .then(inPlace(new SwedishLightStemmer()::stem))
                    .then(snowball(SwedishStemmer::new))),
    TURKISH("tr", "Türkçe", "ve", new TurkishForms());

    private static final Map<String, Language> BY_NAME = Arrays.stream(values())
            .flatMap(language -> language.names().distinct().map(name -> Map.entry(name, language)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private record Word(Language language, Token.Type type, String lowerCase, String spelling) {}

    /** A few thousand words make up most of any text, and finding their keys would be most of its analysis. */
    private static final Map<Word, List<String>> KEYS = new ConcurrentHashMap<>();

    private static final int MOST_REMEMBERED = 20_000;

    private static final Pattern CODE = Pattern.compile("[A-Za-z]{2,3}+(?:[-_][A-Za-z0-9]++)*+");
    private static final Pattern SUBTAGS = Pattern.compile("[-_ ].*");

    private final String code;
    private final String ownName;
    private final String and;

    // None of them has state.
    @SuppressWarnings("ImmutableEnumChecker")
    private final WordForms forms;

    Language(String code, String ownName, String and, WordForms forms) {
        this.code = code;
        this.ownName = ownName;
        this.and = and;
        this.forms = forms;
    }

    /** From {@code de}, {@code de-AT}, {@code de_AT}, {@code deu}, {@code German} or {@code Deutsch}, in any case. */
    public static Optional<Language> named(String tag) {
        return Optional.ofNullable(
                BY_NAME.get(SUBTAGS.matcher(Folding.fold(tag.strip())).replaceFirst("")));
    }

    /** Whether it is one of these, or has the form of another language's code. */
    public static boolean isCodeOrName(String tag) {
        return named(tag).isPresent() || CODE.matcher(tag.strip()).matches();
    }

    public String code() {
        return code;
    }

    /** What its speakers call it. */
    public String ownName() {
        return ownName;
    }

    /** The spelling of its word for {@code &}. */
    public String and() {
        return and;
    }

    /** See {@link WordForms}. */
    public List<String> keysOfQuery(Token word) {
        return keys(word, forms::keysOfQuery);
    }

    public List<String> keysOfText(Token word) {
        Word known = new Word(this, word.type(), word.lowerCase(), word.spelling());
        List<String> keys = KEYS.get(known);
        if (keys == null) {
            if (KEYS.size() >= MOST_REMEMBERED) {
                KEYS.clear();
            }
            keys = keys(word, forms::keysOfText);
            KEYS.put(known, keys);
        }
        return keys;
    }

    /**
     * Keys and spellings share a field of the index. An English key is a word. Other languages' keys get their code, so
     * that the Spanish stem of "China" does not find an English "chin".
     */
    private List<String> keys(Token word, Function<Token, List<String>> keys) {
        if (word.type() != Token.Type.WORD) {
            return List.of(word.spelling());
        }
        return this == ENGLISH
                ? keys.apply(word)
                : keys.apply(word).stream().map(key -> code + ':' + key).toList();
    }

    private Stream<String> names() {
        Stream<String> names = Stream.of(code, Locale.forLanguageTag(code).getISO3Language(), name(), ownName);
        return (this == NORWEGIAN ? Stream.concat(names, Stream.of("nb", "nn")) : names).map(Folding::fold);
    }
}
