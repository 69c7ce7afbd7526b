/** The rules for calls to other people's servers: which addresses may be called, and when again. */
package dev.tipoff.core.net;
