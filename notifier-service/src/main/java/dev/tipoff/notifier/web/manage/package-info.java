/** The pages on which a reader changes or stops their alerts. */
package dev.tipoff.notifier.web.manage;
