package dev.tipoff.delivery.brand;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.publication.BrandSettings;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.PublicationSettings;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.delivery.channel.mail.FromAddress;
import dev.tipoff.text.forms.Language;
import io.quarkus.qute.Engine;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Finds the {@link Edition} for a reader. All are made at the start, which a slip in a brand's settings or folder stops. */
@Singleton
public class Editions {
    /** @param followsBrowsers false for a folder that was translated as a whole, in its {@code words.properties} */
    private record OfPublication(Map<String, Edition> byLanguage, Edition usual, boolean followsBrowsers) {}

    private static final Logger LOG = Logger.getLogger(Editions.class);

    private final Map<Publication, OfPublication> all = new HashMap<>();
    private final Publications publications;
    private final InstallSettings install;
    private final FieldLabels labels;
    private final Engine builtIn;

    Editions(Publications publications, InstallSettings install, FromAddress from, FieldLabels labels, Engine builtIn) {
        this.publications = publications;
        this.install = install;
        this.labels = labels;
        this.builtIn = builtIn;
        for (Publication publication : publications.all()) {
            all.put(publication, load(publication, from.of(publication, install)));
        }
    }

    /**
     * In the first of these languages that the publication speaks, or else in its own.
     *
     * @throws BadInput for a publication that this program's settings lack, whose mail must not go under another's name
     */
    public Edition of(Publication publication, Stream<LanguageTag> wanted) {
        return in(publication, wanted).orElse(usual(publication));
    }

    public Optional<Edition> in(Publication publication, Stream<LanguageTag> wanted) {
        return first(of(publication).byLanguage(), wanted);
    }

    public Edition usual(Publication publication) {
        return of(publication).usual();
    }

    public boolean followsBrowsers(Publication publication) {
        return of(publication).followsBrowsers();
    }

    public Collection<Edition> all(Publication publication) {
        return of(publication).byLanguage().values();
    }

    private OfPublication of(Publication publication) {
        return Optional.ofNullable(all.get(publication)).orElseThrow(() -> publications.unknown(publication.name()));
    }

    private OfPublication load(Publication publication, FromAddress from) {
        Optional<PublicationSettings> own = publication.settingsIn(install);
        LayeredBrand settings = own.map(
                        set -> new LayeredBrand(publication.setting("brand"), set.brand(), install.brand()))
                .orElse(new LayeredBrand(LayeredBrand.OF_INSTALL, install.brand(), install.brand()));
        BrandFolder folder = settings.get("folder", BrandSettings::folder)
                .map(BrandFolder::read)
                .orElse(BrandFolder.NONE);
        Site site = new Site(
                publication,
                Brand.of(settings, from.name()),
                folder,
                settings.get("link-parameters", BrandSettings::linkParameters)
                        .map(set -> LinkParameters.of(set, publication))
                        .orElse(LinkParameters.NONE));
        PlainWords plain = PlainWords.read(folder);
        BrandMessages translations = new BrandMessages(folder);
        Map<String, LanguageTag> spoken = new LinkedHashMap<>();
        Stream.concat(translations.languages(), plain.language().stream()).forEach(tag -> spoken.put(tag.value(), tag));

        LanguageTag english = new LanguageTag("en");
        LanguageTag ofPlain = plain.language()
                .or(() -> first(spoken, tagsOf(install.language())))
                .orElse(english);
        Optional<String> set = own.flatMap(PublicationSettings::language);
        LanguageTag usual =
                set.map(name -> first(spoken, tagsOf(name)).orElse(english)).orElse(ofPlain);
        if (set.isPresent() && first(spoken, tagsOf(set.get())).isEmpty()) {
            LOG.warnf(
                    "%s is %s, in which there are no messages. Its readers get English.",
                    publication.setting("language"), set.get());
        }
        boolean ownFolder = own.flatMap(each -> each.brand().folder()).isPresent();
        LanguageTag plainApplies = ownFolder ? plain.language().orElse(usual) : ofPlain;

        Map<String, Edition> byLanguage = new LinkedHashMap<>();
        spoken.forEach((name, tag) -> byLanguage.put(
                name,
                new Edition(
                        site,
                        translations.words(tag, tag.equals(plainApplies) ? plain : PlainWords.NONE, labels),
                        builtIn)));
        new UnusedFiles(builtIn).warnOf(folder, spoken.keySet());
        return new OfPublication(
                byLanguage,
                requireNonNull(byLanguage.get(usual.value())),
                plain.language().isEmpty());
    }

    /** A setting may give a language by its name. */
    private static Stream<LanguageTag> tagsOf(String setting) {
        return Stream.concat(
                LanguageTag.read(setting).stream(),
                Language.named(setting).map(known -> new LanguageTag(known.code())).stream());
    }

    private static <T> Optional<T> first(Map<String, T> byLanguage, Stream<LanguageTag> wanted) {
        return wanted.flatMap(LanguageTag::withParents)
                .flatMap(tag -> Stream.ofNullable(byLanguage.get(tag)))
                .findFirst();
    }
}
