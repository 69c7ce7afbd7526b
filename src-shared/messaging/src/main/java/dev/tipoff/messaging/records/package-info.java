/** The JSON records of our own topics. Their field names are a stored format. */
package dev.tipoff.messaging.records;
