package dev.tipoff.delivery.brand;

import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.i18n.LanguageTag;

/** The words of an install with no brand folder, for tests in other packages. */
public final class BuiltInWords {
    private BuiltInWords() {}

    public static Words in(String language) {
        return new BrandMessages(BrandFolder.NONE).words(new LanguageTag(language), PlainWords.NONE, FieldLabels.NONE);
    }
}
