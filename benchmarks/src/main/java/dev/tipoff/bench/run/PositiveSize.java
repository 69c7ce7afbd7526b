package dev.tipoff.bench.run;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a size. */
public final class PositiveSize implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String value) {
        if (!value.matches("[1-9][0-9]{0,8}")) {
            throw new TypeConversionException("'" + value + "' is not a number from 1 to 999999999, in digits alone");
        }
        return Integer.valueOf(value);
    }
}
