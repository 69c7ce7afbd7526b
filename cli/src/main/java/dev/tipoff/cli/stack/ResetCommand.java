package dev.tipoff.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.cli.Failure;
import java.util.Scanner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "reset", description = "Stops the stack and deletes its data, after asking.")
public final class ResetCommand extends StackCommand {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    private boolean yes;

    @Override
    public void run() {
        if (folder().state().isEmpty()) {
            out().println("There is no stack in " + folder().dir() + ", so nothing was deleted.");
            return;
        }
        if (!yes && !confirmed()) {
            throw new Failure("Nothing was deleted. Answer yes, or pass --yes.");
        }
        stack().reset();
        out().println("Deleted the stack in " + folder().dir() + ".");
    }

    private boolean confirmed() {
        err().printf("Delete every alert, article and mail in %s? [y/N] ", folder().dir());
        Scanner answers = new Scanner(System.in, UTF_8);
        return answers.hasNextLine() && answers.nextLine().strip().matches("(?i)y|yes");
    }
}
