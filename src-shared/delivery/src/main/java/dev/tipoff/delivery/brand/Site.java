package dev.tipoff.delivery.brand;

import dev.tipoff.core.publication.Publication;

/** What a publication is in every language. */
public record Site(Publication publication, Brand brand, BrandFolder folder, LinkParameters linkParameters) {}
