/** What readers are told, in their language. The texts are ICU messages in {@code messages/BUNDLE_LANGUAGE.properties}. */
package dev.tipoff.core.i18n;
