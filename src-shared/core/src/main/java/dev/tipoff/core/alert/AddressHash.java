package dev.tipoff.core.alert;

/** Stands for an address in a link, which must not spell it out. */
public record AddressHash(String mark) {

    public static AddressHash of(EmailAddress address) {
        return new AddressHash(address.hash().substring(0, 20));
    }

    public boolean is(EmailAddress address) {
        return equals(of(address));
    }
}
