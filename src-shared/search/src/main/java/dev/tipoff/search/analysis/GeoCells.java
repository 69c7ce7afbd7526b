package dev.tipoff.search.analysis;

import dev.tipoff.core.fields.FieldValue;
import dev.tipoff.core.fields.SiteField;
import dev.tipoff.core.query.Query;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.geo.Rectangle;

/**
 * Terms for areas of the earth, by which the percolator can index a circle. Each level halves the cells of the one before
 * both ways, down to a few dozen metres.
 */
final class GeoCells {
    private static final int FINEST = 19;

    private GeoCells() {}

    /** The cell of each level that has the place. */
    static Stream<String> of(SiteField field, FieldValue.Point place) {
        return IntStream.rangeClosed(0, FINEST)
                .mapToObj(level -> term(
                        field,
                        level,
                        row(place.lat().position(), level),
                        column(place.lon().position(), level)));
    }

    /** At most so many cells of one level that hold all of the circle. */
    static List<String> covering(Query.Within circle, int most) {
        // It has every longitude if the circle has a pole, and ends west of its start if that crosses the date line.
        Rectangle box = Rectangle.fromPointDistance(
                circle.centre().lat().position(), circle.centre().lon().position(), circle.meters());
        int level = IntStream.rangeClosed(0, FINEST)
                .takeWhile(each -> rows(box, each).limit(most + 1).count()
                                * columns(box, each).limit(most + 1).count()
                        <= most)
                .max()
                .orElseThrow();
        return rows(box, level)
                .boxed()
                .flatMap(row -> columns(box, level).mapToObj(column -> term(circle.field(), level, row, column)))
                .toList();
    }

    private static IntStream rows(Rectangle box, int level) {
        return IntStream.rangeClosed(row(box.minLat, level), row(box.maxLat, level));
    }

    private static IntStream columns(Rectangle box, int level) {
        int west = column(box.minLon, level);
        int east = column(box.maxLon, level);
        return box.crossesDateline()
                ? IntStream.concat(IntStream.range(west, 1 << level), IntStream.rangeClosed(0, east))
                        .distinct()
                : IntStream.rangeClosed(west, east);
    }

    private static int row(double lat, int level) {
        return step(lat / 180 + 0.5, level);
    }

    private static int column(double lon, int level) {
        return step(lon / 360 + 0.5, level);
    }

    private static int step(double share, int level) {
        return Math.min((1 << level) - 1, (int) (share * (1 << level)));
    }

    private static String term(SiteField field, int level, int row, int column) {
        return field.key() + ':' + level + '/' + row + '/' + column;
    }
}
