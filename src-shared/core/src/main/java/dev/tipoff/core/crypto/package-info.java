/** Hashes and signatures. */
package dev.tipoff.core.crypto;
