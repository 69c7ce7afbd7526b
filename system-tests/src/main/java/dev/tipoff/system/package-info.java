/**
 * Tipoff from outside, for the scenarios and the benchmarks. An {@link dev.tipoff.system.install.Install} runs the packaged
 * programs as processes under a prefix of its own, and is reached only as users reach one: through HTTP, Kafka, SMTP and
 * the commands. Nothing here shares code with the programs, so a changed name or format breaks a scenario.
 */
package dev.tipoff.system;
