package dev.tipoff.core.install;

import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.publication.Publications;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;

@Singleton
class InstallBeans {

    /** It ticks in whole milliseconds, which is all that Kafka, Elasticsearch and Cassandra keep of a time. */
    @Produces
    @Singleton
    Clock clock(InstallSettings settings) {
        return Clock.tick(Clock.offset(Clock.systemUTC(), settings.clockOffset()), Duration.ofMillis(1));
    }

    @Produces
    @Singleton
    Prefix prefix(InstallSettings settings) {
        return new Prefix(settings.prefix().orElse(""));
    }

    @Produces
    @Singleton
    DefaultLanguage language(InstallSettings settings) {
        return DefaultLanguage.of(settings);
    }

    @Produces
    @Singleton
    Publications publications(InstallSettings settings) {
        return Publications.of(settings.publications().keySet());
    }

    @Produces
    @Singleton
    SiteFields fields(InstallSettings settings) {
        return SiteFields.of("tipoff.fields.", settings.fields());
    }

    @Produces
    @Singleton
    FieldLabels labels(InstallSettings settings, SiteFields declared) {
        return FieldLabels.of(settings.fieldLabels(), declared);
    }

    @Produces
    @Singleton
    ArticleJson articleJson(InstallSettings settings, SiteFields declared, Publications publications) {
        return new ArticleJson(settings.limits().articleBytes(), declared, publications::of);
    }
}
