/**
 * What Slack, Microsoft Teams and ntfy are sent. A {@code ChatArticle} or a {@code ChatDigest} gives a {@code ChatMessage},
 * which holds text and no markup, and a {@code ChatFormat} puts that into one service's terms. The webhook channel makes the call.
 */
package dev.tipoff.delivery.channel.chat;
