package dev.tipoff.feeds;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jdom2.Document;
import org.jdom2.Element;
import org.jdom2.Namespace;
import org.jdom2.output.Format;
import org.jdom2.output.LineSeparator;
import org.jdom2.output.XMLOutputter;

/** Writes a list of feeds that any feed reader opens. */
public final class OpmlWriter {

    private OpmlWriter() {}

    /** As OPML 2.0 in UTF-8, which {@link Opml#read} gives back unchanged. */
    public static String write(List<Map<Opml.Field, String>> feeds) {
        Namespace ours = Namespace.getNamespace(Opml.PREFIX, Opml.NAMESPACE);
        Element body = new Element("body");
        for (Map<Opml.Field, String> feed : feeds) {
            Element outline = new Element("outline")
                    .setAttribute("type", "rss")
                    .setAttribute(
                            "text",
                            XmlRepair.withoutControls(
                                    feed.getOrDefault(Opml.Field.TITLE, feed.getOrDefault(Opml.Field.NAME, ""))));
            new EnumMap<>(feed)
                    .forEach((field, value) -> outline.setAttribute(
                            field == Opml.Field.URL ? "xmlUrl" : field.label(),
                            XmlRepair.withoutControls(value),
                            field.isOurs() ? ours : Namespace.NO_NAMESPACE));
            body.addContent(outline);
        }
        Element root = new Element("opml")
                .setAttribute("version", "2.0")
                .addContent(new Element("head").addContent(new Element("title").setText("Tipoff")))
                .addContent(body);
        root.addNamespaceDeclaration(ours);
        return new XMLOutputter(Format.getPrettyFormat().setLineSeparator(LineSeparator.UNIX))
                .outputString(new Document(root));
    }
}
