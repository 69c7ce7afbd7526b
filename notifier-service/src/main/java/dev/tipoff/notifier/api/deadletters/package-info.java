/** The routes that list, replay and dismiss dead letters. */
package dev.tipoff.notifier.api.deadletters;
