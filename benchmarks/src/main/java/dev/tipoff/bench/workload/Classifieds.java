package dev.tipoff.bench.workload;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.workload.SearchSpec.Part;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A country's market for flats. Listings and searchers crowd into the same cities, and ask for the same rents. */
public final class Classifieds {
    private static final Map<String, String> FIELDS = Map.of(
            "place", "location",
            "rent", "number",
            "rooms", "number",
            "size", "number",
            "free", "date",
            "pets", "boolean",
            "heating", "keyword");
    private static final int CITIES = 80;

    /** Without the first rank, the largest has an eighth of the market, as Berlin has among Germany's large cities. */
    private static final Zipf CITY_SIZES = new Zipf(1, CITIES + 1);

    private static final double KM_A_DEGREE = 111.2;
    private static final int[] RADII_KM = {2, 3, 5, 5, 5, 5, 10, 10, 10, 10, 10, 15, 15, 15, 20, 20, 25, 25, 30, 50};
    private static final int[] ROOMS = {1, 1, 2, 2, 2, 3, 3, 3, 4, 5};
    private static final List<String> HEATING = List.of("gas", "gas", "gas", "district", "oil", "electric");
    private static final LocalDate FIRST_DAY = LocalDate.of(2027, 1, 1);
    private static final int DAYS_AHEAD = 120;
    private static final Pattern WORD = Pattern.compile("\\b[a-z]{4,}\\b");

    /** @param rent for a square metre */
    private record City(double lat, double lon, double spreadKm, double rent) {}

    /** One that is offered, or the one that a searcher has in mind. */
    private record Flat(double lat, double lon, int rooms, int size, int rent, LocalDate free) {}

    private final Workload workload;
    private final long seed;
    private final List<City> cities;

    public Classifieds(Workload workload, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        this.workload = workload;
        this.seed = random.nextLong();
        this.cities = IntStream.rangeClosed(1, CITIES)
                .mapToObj(rank -> new City(
                        random.nextDouble(47.5, 54.8),
                        random.nextDouble(6.1, 14.9),
                        2 + 6 / Math.sqrt(rank),
                        random.nextDouble(7, 11) + 8 / Math.sqrt(rank)))
                .toList();
    }

    /** Each has a place and one or two ranges, a third also a keyword or a boolean, and every other one a word or two. */
    public AlertSet alerts(int count) {
        return new AlertSet(IntStream.range(0, count).mapToObj(this::search).toList(), FIELDS, Map.of());
    }

    /** The same text, with a flat's fields. */
    public NumberedArticle listing(NumberedArticle article) {
        SplittableRandom random = new SplittableRandom(seed + article.number());
        Flat flat = flat(random);
        ObjectNode json = article.json().deepCopy();
        json.putObject("fields")
                .put("rent", flat.rent())
                .put("rooms", flat.rooms())
                .put("size", flat.size())
                .put("free", flat.free().toString())
                .put("pets", random.nextInt(3) == 0)
                .put("heating", HEATING.get(random.nextInt(HEATING.size())))
                .putObject("place")
                .put("lat", flat.lat())
                .put("lon", flat.lon());
        return new NumberedArticle(article.number(), json);
    }

    private SearchSpec search(int number) {
        SplittableRandom random = new SplittableRandom(seed - 1 - number);
        Flat wanted = flat(random);
        List<Part> parts = new ArrayList<>(number % 2 == 0 ? List.of() : words(random));
        random.ints(0, 4)
                .distinct()
                .limit(random.nextInt(1, 3))
                .boxed()
                .toList()
                .forEach(kind -> parts.add(range(kind, wanted, random)));
        switch (random.nextInt(6)) {
            case 0 -> parts.add(new SearchSpec.Value("pets", "true"));
            case 1 ->
                parts.add(new SearchSpec.Either(random.ints(2, 0, HEATING.size())
                        .<Part>mapToObj(kind -> new SearchSpec.Value("heating", HEATING.get(kind)))
                        .distinct()
                        .toList()));
            default -> {}
        }
        parts.add(
                new SearchSpec.Within("place", wanted.lat(), wanted.lon(), RADII_KM[random.nextInt(RADII_KM.length)]));
        return new SearchSpec(List.copyOf(parts));
    }

    private static Part range(int kind, Flat wanted, SplittableRandom random) {
        int rent = (wanted.rent() / 50 + 1) * 50;
        boolean bothEnds = random.nextInt(3) == 0;
        return switch (kind) {
            case 0 -> new SearchSpec.Range("rent", bothEnds ? rent / 2 : null, rent);
            case 1 -> new SearchSpec.Range("rooms", wanted.rooms(), wanted.rooms() + random.nextInt(3));
            case 2 -> new SearchSpec.Range("size", wanted.size() / 5 * 5, bothEnds ? wanted.size() / 5 * 5 + 30 : null);
            default -> new SearchSpec.Day("free", random.nextBoolean(), wanted.free());
        };
    }

    /** From one listing's text, so a word is asked for as often as it is written. */
    private List<Part> words(SplittableRandom random) {
        List<String> words = IntStream.iterate(random.nextInt(1 << 20), index -> index + 1)
                .limit(100)
                .mapToObj(workload::anyArticle)
                .map(article -> WORD.matcher(article.body().toLowerCase(Locale.ROOT))
                        .results()
                        .map(MatchResult::group)
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElseThrow(() -> new BenchFailure("For classifieds, the corpus needs words in Latin letters."));
        return random.ints(random.nextInt(1, 3), 0, words.size())
                .<Part>mapToObj(at -> new SearchSpec.Word(words.get(at)))
                .distinct()
                .toList();
    }

    /** A quarter are in the country around their city. */
    private Flat flat(SplittableRandom random) {
        City city = cities.get(CITY_SIZES.draw(random) - 1);
        double spread = (random.nextInt(4) == 0 ? 25 : city.spreadKm()) / KM_A_DEGREE;
        int rooms = ROOMS[random.nextInt(ROOMS.length)];
        int size = 10 + (int) (rooms * random.nextDouble(17, 30));
        return new Flat(
                toTenMetres(random.nextGaussian(city.lat(), spread)),
                toTenMetres(random.nextGaussian(city.lon(), spread / Math.cos(Math.toRadians(city.lat())))),
                rooms,
                size,
                (int) (size * city.rent() * Math.exp(random.nextGaussian(0, 0.2))),
                FIRST_DAY.plusDays(random.nextInt(DAYS_AHEAD)));
    }

    private static double toTenMetres(double degrees) {
        return Math.round(degrees * 1e4) / 1e4;
    }
}
