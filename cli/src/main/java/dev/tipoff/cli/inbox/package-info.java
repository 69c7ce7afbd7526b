/** The local stack's inbox: it takes every mail over SMTP, keeps it on disk, and shows it on a page. */
package dev.tipoff.cli.inbox;
