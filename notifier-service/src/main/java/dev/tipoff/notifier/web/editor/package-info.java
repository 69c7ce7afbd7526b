/** The form of an alert and its preview, which the subscribe page and the edit page share. */
package dev.tipoff.notifier.web.editor;
