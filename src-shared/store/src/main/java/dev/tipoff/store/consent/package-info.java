/** What each reader has agreed to and withdrawn, when and how. */
package dev.tipoff.store.consent;
