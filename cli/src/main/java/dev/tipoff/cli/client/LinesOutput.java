package dev.tipoff.cli.client;

import dev.tipoff.cli.Failure;
import java.io.PrintWriter;

/** Standard output, where a full disk or a closed pipe must not pass for a complete file. */
record LinesOutput(PrintWriter out) {

    void print(String line) {
        out.print(line);
        out.print('\n');
    }

    void flush() {
        if (out.checkError()) {
            throw new Failure("The output is incomplete: it could not be written.");
        }
    }
}
