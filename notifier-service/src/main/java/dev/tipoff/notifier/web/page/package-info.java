/** What all pages share. A reader's only login is a signed token, and no GET changes anything. */
package dev.tipoff.notifier.web.page;
