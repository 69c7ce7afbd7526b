package dev.tipoff.core.install;

import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigBuilderCustomizer;
import java.util.List;

/**
 * Lets one file of settings serve all three programs. A {@code tipoff.*} name that a program does not know stops its
 * start, unless it is in a section that only the others read.
 */
public abstract class SharedSettings implements SmallRyeConfigBuilderCustomizer {

    private final List<String> ofOtherPrograms;

    protected SharedSettings(String... ofOtherPrograms) {
        this.ofOtherPrograms = List.of(ofOtherPrograms);
    }

    @Override
    public void configBuilder(SmallRyeConfigBuilder builder) {
        ofOtherPrograms.forEach(name -> builder.withMappingIgnore("tipoff." + name));
    }
}
