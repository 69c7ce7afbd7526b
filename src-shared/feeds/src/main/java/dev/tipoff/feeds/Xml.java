package dev.tipoff.feeds;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.text.OneLine;
import java.io.IOException;
import java.io.StringReader;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jdom2.Document;
import org.jdom2.input.sax.SAXHandler;
import org.jdom2.located.LocatedJDOMFactory;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;

/** Parses a stranger's XML in bounded memory, and opens nothing that it names. Each element knows its line. */
final class Xml {

    private static final int MOST_NODES = 500_000;
    private static final int MOST_LEVELS = 200;
    private static final Pattern WEB_PAGE = Pattern.compile("(?i)\\s*<(?:html|head|body)[\\s>]");

    private Xml() {}

    static Document parse(String text) {
        String xml = XmlRepair.repair(text);
        if (xml.isBlank()) {
            throw new BadInput("The feed is empty.");
        }
        if (WEB_PAGE.matcher(xml).lookingAt()) {
            throw new BadInput("This is a web page, not an RSS or Atom feed.");
        }
        try {
            Builder builder = new Builder();
            XMLReader reader = reader();
            reader.setContentHandler(builder);
            reader.setErrorHandler(builder);
            reader.parse(new InputSource(new StringReader(xml)));
            return builder.getDocument();
        } catch (SAXParseException e) {
            throw new BadInput("This is not well-formed XML at line " + e.getLineNumber() + ": "
                    + OneLine.of(String.valueOf(e.getMessage()), 300));
        } catch (SAXException | IOException | IllegalArgumentException e) {
            throw new BadInput("This is not well-formed XML: " + OneLine.of(String.valueOf(e.getMessage()), 300));
        }
    }

    private static XMLReader reader() {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setNamespaceAware(true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            XMLReader reader = factory.newSAXParser().getXMLReader();
            reader.setProperty("jdk.xml.maxElementDepth", Integer.toString(MOST_LEVELS));
            // With no DOCTYPE these count only escaped characters, of which JDK 24 and later allow just 100,000.
            reader.setProperty("jdk.xml.totalEntitySizeLimit", "0");
            reader.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
            return reader;
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException("The JDK's XML parser lacks a setting", e);
        }
    }

    private static final class Builder extends SAXHandler {

        private int nodes;

        Builder() {
            super(new LocatedJDOMFactory());
        }

        @Override
        public void startElement(String namespace, String localName, String name, Attributes attributes)
                throws SAXException {
            nodes += 1 + attributes.getLength();
            if (nodes > MOST_NODES) {
                throw new OverLimit("The feed has more than 500,000 elements and attributes.");
            }
            super.startElement(namespace, localName, name, attributes);
        }

        @Override
        public void processingInstruction(String target, String data) {
            // They are for browsers.
        }
    }
}
