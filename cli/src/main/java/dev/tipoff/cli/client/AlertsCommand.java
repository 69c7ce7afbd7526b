package dev.tipoff.cli.client;

import picocli.CommandLine.Command;

/** Groups the commands for alerts. */
@Command(
        name = "alerts",
        description = "Adds, imports and exports alerts.",
        subcommands = {AddAlertCommand.class, ImportAlertsCommand.class, ExportAlertsCommand.class})
public final class AlertsCommand {}
