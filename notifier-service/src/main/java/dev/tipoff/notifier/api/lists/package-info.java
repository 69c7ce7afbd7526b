/** The routes for the named lists that queries use. */
package dev.tipoff.notifier.api.lists;
