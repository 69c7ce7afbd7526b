/** Stand-ins for the chat services, written from their makers' docs. Each refuses what its service would, and says what a reader would see. */
package dev.tipoff.system.chat;
