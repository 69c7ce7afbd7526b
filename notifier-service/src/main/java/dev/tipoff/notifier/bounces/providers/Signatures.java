package dev.tipoff.notifier.bounces.providers;

import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Base64;

final class Signatures {
    private Signatures() {}

    /** Also false for one that is malformed. */
    static boolean holds(String algorithm, PublicKey key, String base64, byte[]... signed) {
        try {
            Signature signature = Signature.getInstance(algorithm);
            signature.initVerify(key);
            for (byte[] part : signed) {
                signature.update(part);
            }
            return signature.verify(Base64.getDecoder().decode(base64));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
    }
}
