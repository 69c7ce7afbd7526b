package dev.tipoff.notifier.bounces.mime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.notifier.bounces.BounceReport;
import dev.tipoff.notifier.bounces.BounceVerdict;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReturnedMailTest {
    private static final Path OWN = Path.of("src/test/resources/bounces");

    static List<Path> samples() throws IOException {
        return mailsIn(OWN);
    }

    @ParameterizedTest
    @MethodSource("samples")
    void eachSampleIsOfTheKindThatStartsItsNameHoweverAServerHandsItOver(Path file) throws IOException {
        String mail = Files.readString(file);

        assertThat(List.of(mail, mail.replace("\n", "\r\n"), "From MAILER-DAEMON  Mon Jan  5 09:00:00 2026\n" + mail))
                .map(form -> read(form.getBytes(UTF_8)).verdict().kind())
                .containsOnly(file.getFileName().toString().split("-", -1)[0]);
    }

    @Test
    void nineInTenOfTheGoneAreFoundAndAtMostOneInFiftyOfTheOthersSuppresses() throws IOException {
        Path folder = Path.of(requireNonNullElse(System.getenv("TIPOFF_TEST_BOUNCES"), OWN.toString()));

        assertThat(share(folder.resolve("gone"), BounceVerdict.GONE)).isGreaterThanOrEqualTo(0.9);
        assertThat(share(folder.resolve("not-gone"), BounceVerdict.GONE, BounceVerdict.COMPLAINT))
                .isLessThanOrEqualTo(0.02);
        assertThat(share(folder.resolve("complaint"), BounceVerdict.COMPLAINT)).isEqualTo(1);
    }

    @Test
    void aReportThatIsCutAnywhereIsReadAndSuppressesNobodyWhomTheWholeWouldNot() throws IOException {
        for (Path file : mailsIn(OWN.resolve("not-gone"))) {
            byte[] mail = Files.readAllBytes(file);
            for (int end = mail.length; end > mail.length - 250 && end > 0; end -= 7) {
                assertThat(read(Arrays.copyOf(mail, end)).verdict())
                        .as("%s up to %d", file, end)
                        .isNotIn(BounceVerdict.GONE, BounceVerdict.COMPLAINT);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-2022-JP", "Shift_JIS", "UTF-8"})
    void theServersWordsAreKeptInTheirLanguageAndWithoutTheMailbox(String charset) {
        String mail = "From: MAILER-DAEMON\nContent-Type: text/plain; charset=" + charset
                + "\n\n550 5.1.1 <ada@example.net> 宛先不明 (ada)\n";

        assertThat(read(mail.getBytes(Charset.forName(charset))).detail())
                .isEqualTo("550 5.1.1 (address) 宛先不明 ((address))");
    }

    @Test
    void aRecipientIsReadWithAllThatAnAddressMayHold() throws IOException {
        String mail = Files.readString(OWN.resolve("gone/gone-dsn.eml"))
                .replace("rfc822; ada@example.net", "RFC822;<o'{a}~da+1@example.net>");

        assertThat(read(mail.getBytes(UTF_8)).recipients()).containsExactly("o'{a}~da+1@example.net");
    }

    @Test
    void aReferenceIsFoundInAQuotedHeaderWhoseLineWasBroken() {
        String token = "ab-d." + "Q".repeat(150) + "." + "s".repeat(22);
        String mail = "From: MAILER-DAEMON\n\n550 No such user\n\n> X-Tipoff-Reference:\n>  " + token.substring(0, 70)
                + "\n> " + token.substring(70, 165) + "\n> " + token.substring(165) + "\n> To: ada@example.net\n";

        assertThat(read(mail.getBytes(UTF_8)).traces().references()).containsExactly(token);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a",
                "a@",
                " ",
                "-",
                "550 \n",
                "user ",
                "X-Tipoff-Reference: abcd.",
                "--b\nContent-Type: multipart/mixed; boundary=b\n\n"
            })
    void aHugeMailOfAnyFillingIsClassifiedByItsStart(String filling) throws IOException {
        String mail = Files.readString(OWN.resolve("gone/gone-plain-text.eml"))
                .replace("--- Below", filling.repeat(2_000_000 / filling.length()));

        assertThat(read(mail.getBytes(ISO_8859_1)).verdict()).isEqualTo(BounceVerdict.GONE);
    }

    private static double share(Path folder, BounceVerdict... wanted) throws IOException {
        List<BounceVerdict> verdicts = new ArrayList<>();
        for (Path file : mailsIn(folder)) {
            verdicts.add(read(Files.readAllBytes(file)).verdict());
        }
        long found = verdicts.stream().filter(List.of(wanted)::contains).count();
        System.out.printf("%s: %d of %d are %s%n", folder.getFileName(), found, verdicts.size(), List.of(wanted));
        return (double) found / verdicts.size();
    }

    private static List<Path> mailsIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static BounceReport read(byte[] mail) {
        return new ReturnedMail(mail).report();
    }
}
