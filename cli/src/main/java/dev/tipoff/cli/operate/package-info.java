/** An operator's commands: hold and resume delivery, deal with dead letters, rebuild the alert index. */
package dev.tipoff.cli.operate;
