/**
 * Streams the records of a user's file as JSON objects, each with its line. {@link dev.tipoff.cli.files.RecordFile} is
 * the way in. What a field means is left to the readers in {@code core}, which the server uses too.
 */
package dev.tipoff.cli.files;
