/** Mail: who may get it, when a send may begin, how it is encoded, and what the relay's answer means. */
package dev.tipoff.delivery.channel.mail;
