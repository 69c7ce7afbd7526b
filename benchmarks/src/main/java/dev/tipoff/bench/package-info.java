/**
 * The benchmarks behind {@code ./tipoff bench}. Each runs the real programs as processes against real servers, and
 * checks their output against an answer that they had no part in: a wrong result fails the run, and a slow one does
 * not.
 */
package dev.tipoff.bench;
