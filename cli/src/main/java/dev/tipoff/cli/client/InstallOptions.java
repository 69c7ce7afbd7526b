package dev.tipoff.cli.client;

import dev.tipoff.cli.DataOption;
import dev.tipoff.cli.Failure;
import dev.tipoff.cli.supervise.StackStatus;
import java.net.URI;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which install a command talks to: the local stack, or the one at {@code --url}. */
public final class InstallOptions {
    @Mixin
    private DataOption data = new DataOption();

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "A remote install, with its key in TIPOFF_API_KEY (default: the local stack).")
    private @Nullable URI url;

    /** Hidden, since a key on the command line shows in the process list. */
    @Option(names = "--api-key", paramLabel = "KEY", hidden = true, defaultValue = "${env:TIPOFF_API_KEY}")
    private @Nullable String givenKey;

    public ApiClient connect() {
        if (url == null) {
            return StackStatus.read(data.dir())
                    .map(stack -> new ApiClient(stack.url(), stack.apiKey()))
                    .orElseThrow(() -> new Failure(
                            "No local stack is running. Start one with ./tipoff up, or name an install with --url."));
        }
        String base = url.toString().replaceFirst("/+$", "");
        if (url.getHost() == null || !base.matches("(?i)https?://[^?#]+")) {
            throw new Failure("--url " + url + " is not a web address. Write it like https://alerts.example.org.");
        }
        String key = Objects.toString(givenKey, "").strip();
        if (!key.matches("[ -~]+")) {
            throw new Failure("--url needs one of that install's API keys, on one line, in TIPOFF_API_KEY.");
        }
        return new ApiClient(base, key);
    }
}
