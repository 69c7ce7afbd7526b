/** {@code tipoff demo}: sample alerts and articles go through the real stack, and the mails that result are shown. */
package dev.tipoff.cli.demo;
