package dev.tipoff.core.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.input.Timestamps;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.lucene.util.SloppyMath;

/** One value of a field of the site's own. */
public sealed interface FieldValue {
    /** In the public format of articles. */
    JsonNode json();

    /** What a range is compared with. */
    sealed interface Ordered extends FieldValue {
        double position();
    }

    record Keyword(String text) implements FieldValue {
        @Override
        public JsonNode json() {
            return JsonNodeFactory.instance.textNode(text);
        }
    }

    record Flag(boolean on) implements FieldValue {
        @Override
        public JsonNode json() {
            return JsonNodeFactory.instance.booleanNode(on);
        }
    }

    record Decimal(BigDecimal number) implements Ordered {
        private static final Pattern NUMBER = Pattern.compile(
                "[-+]?+(?:[0-9]{1,100}+(?:\\.[0-9]{1,100}+)?+|\\.[0-9]{1,100}+)(?:[eE][-+]?+[0-9]{1,3}+)?+");

        /** 900.0 is 900. It keeps the digits that the index does, so a value that comes again is seen to be the same. */
        public Decimal {
            number = new BigDecimal(
                    number.round(new MathContext(15)).stripTrailingZeros().toPlainString());
        }

        /** With a point before its fraction, and nothing between its thousands. */
        public static Optional<Decimal> parse(String text) {
            String plain = Text.trim(text).replace('−', '-');
            return NUMBER.matcher(plain).matches()
                    ? Optional.of(new Decimal(new BigDecimal(plain)))
                            .filter(read -> NUMBER.matcher(read.text()).matches())
                    : Optional.empty();
        }

        public String text() {
            return number.toPlainString();
        }

        @Override
        public double position() {
            return number.doubleValue();
        }

        @Override
        public JsonNode json() {
            return number.scale() == 0 ? BigIntegerNode.valueOf(number.toBigInteger()) : DecimalNode.valueOf(number);
        }
    }

    /** @param wholeDay it was given without a time, and is the start of that day in UTC */
    record Moment(Instant at, boolean wholeDay) implements Ordered {
        private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d|(?:19|20)\\d{6}");

        /** @throws BadInput that names the field */
        public static Moment parse(String field, String text) {
            return new Moment(
                    Timestamps.parse(field, text).truncatedTo(ChronoUnit.MILLIS),
                    DAY.matcher(Text.trim(text)).matches());
        }

        public String text() {
            return wholeDay ? LocalDate.ofInstant(at, ZoneOffset.UTC).toString() : at.toString();
        }

        @Override
        public double position() {
            return (double) at.toEpochMilli();
        }

        /** The last millisecond of its day, or else its own. */
        public double end() {
            return position() + (wholeDay ? Duration.ofDays(1).toMillis() - 1 : 0);
        }

        @Override
        public JsonNode json() {
            return JsonNodeFactory.instance.textNode(text());
        }
    }

    /** In degrees. */
    record Point(Decimal lat, Decimal lon) implements FieldValue {
        /** Nothing unless both are numbers that name a place on the earth. */
        public static Optional<Point> parse(String lat, String lon) {
            return Decimal.parse(lat)
                    .filter(north -> Math.abs(north.position()) <= 90)
                    .flatMap(north -> Decimal.parse(lon)
                            .filter(east -> Math.abs(east.position()) <= 180)
                            .map(east -> new Point(north, east)));
        }

        /** From {@code 48.2, 16.4}. */
        public static Optional<Point> parse(String text) {
            String[] parts = Text.trim(text).split(" *+[,;] *+| ++", -1);
            return parts.length == 2 ? parse(parts[0], parts[1]) : Optional.empty();
        }

        public String text() {
            return lat.text() + ',' + lon.text();
        }

        /** Along the surface, by the formula that Elasticsearch uses. */
        public double metersTo(Point other) {
            return SloppyMath.haversinMeters(
                    lat.position(), lon.position(), other.lat.position(), other.lon.position());
        }

        @Override
        public JsonNode json() {
            return JsonNodeFactory.instance
                    .objectNode()
                    .<ObjectNode>set("lat", lat.json())
                    .set("lon", lon.json());
        }
    }
}
