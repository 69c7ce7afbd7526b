package dev.tipoff.delivery.brand;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.util.Locale;

/** An sRGB colour, with contrast as WCAG 2 measures it. */
record Color(int red, int green, int blue) {

    /** The darkest background of the light pages and mails. */
    static final Color LIGHT_PAGE = new Color(0xef, 0xee, 0xea);

    /** The lightest background of the dark ones. */
    static final Color DARK_PAGE = new Color(0x2a, 0x2e, 0x35);

    static final Color USUAL = new Color(0x17, 0x49, 0xb3);

    private static final double READABLE = 4.6;
    private static final int STEPS = 100;

    static Color parse(String setting, String text) {
        String digits = text.strip().replaceFirst("^#", "");
        if (!digits.matches("(\\p{XDigit}{3}){1,2}")) {
            throw new BadInput(setting + " is " + Text.quote(text) + ". Write it like #1749b3.");
        }
        int rgb = Integer.parseInt(digits.length() == 3 ? digits.replaceAll("\\w", "$0$0") : digits, 16);
        return new Color(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff);
    }

    String hex() {
        return String.format(Locale.ROOT, "#%02x%02x%02x", red, green, blue);
    }

    /** This colour, with no more black or white mixed in than it takes to be read on the background. */
    Color readableOn(Color background) {
        int extreme = background.luminance() > 0.5 ? 0 : 0xff;
        Color shade = this;
        for (int step = 1; step <= STEPS && shade.contrast(background) < READABLE; step++) {
            shade = new Color(mix(red, extreme, step), mix(green, extreme, step), mix(blue, extreme, step));
        }
        return shade;
    }

    double contrast(Color other) {
        double ratio = (luminance() + 0.05) / (other.luminance() + 0.05);
        return Math.max(ratio, 1 / ratio);
    }

    private double luminance() {
        return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
    }

    private static int mix(int channel, int extreme, int step) {
        return channel + (extreme - channel) * step / STEPS;
    }

    private static double linear(int channel) {
        double value = channel / 255.0;
        return value <= 0.04045 ? value / 12.92 : Math.pow((value + 0.055) / 1.055, 2.4);
    }
}
