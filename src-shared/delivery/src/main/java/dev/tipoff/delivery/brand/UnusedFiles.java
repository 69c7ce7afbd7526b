package dev.tipoff.delivery.brand;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.qute.Engine;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;

/** Finds the files of a brand folder that would be ignored in silence, such as a misnamed template. */
record UnusedFiles(Engine builtIn) {
    private static final Logger LOG = Logger.getLogger(UnusedFiles.class);
    private static final Pattern TEMPLATE = Pattern.compile("(mail|pages|feed|status)/(?:([^/]+)/)?([^/]+)");

    void warnOf(BrandFolder folder, Set<String> languages) {
        List<String> templates = folder.names().stream()
                .filter(TEMPLATE.asMatchPredicate())
                .flatMap(name -> folder.bytes(name).stream())
                .map(bytes -> new String(bytes, UTF_8))
                .toList();
        for (String name : folder.names()) {
            Matcher template = TEMPLATE.matcher(name);
            boolean used = template.matches()
                    ? (template.group(2) == null || languages.contains(template.group(2)))
                            && isUsed(template.group(1) + "/" + template.group(3), templates)
                    : name.startsWith("assets/")
                            || name.equals(PlainWords.FILE)
                            || BrandMessages.languageOf(name).isPresent()
                            || isIncluded(name, templates);
            if (!used) {
                LOG.warnf(
                        "%s is not used: no template, asset or file of messages has that name.", folder.describe(name));
            }
        }
    }

    private boolean isUsed(String id, List<String> templates) {
        boolean isOfAnotherProgram = !id.startsWith("mail/") && builtIn.getTemplate("pages/frame.html") == null;
        return isOfAnotherProgram || (id.contains(".") && builtIn.getTemplate(id) != null) || isIncluded(id, templates);
    }

    private static boolean isIncluded(String id, List<String> templates) {
        return templates.stream().anyMatch(text -> text.contains("#include " + id));
    }
}
