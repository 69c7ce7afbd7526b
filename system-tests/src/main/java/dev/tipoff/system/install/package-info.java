/** An install's processes, topics and stores. */
package dev.tipoff.system.install;
