/** The processes of a local stack, and what it keeps in its folder. */
package dev.tipoff.cli.supervise;
