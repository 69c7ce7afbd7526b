/** Who may send what, and what has been sent. It is decided by conditional writes. */
package dev.tipoff.store.ledger;
