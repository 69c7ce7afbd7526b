package dev.tipoff.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.cli.client.ScriptedApi.Reply;
import dev.tipoff.cli.client.ScriptedApi.Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListsCommandTest extends CommandFixture {
    @Test
    void putsAFileAsItWasSavedAndNamesTheLinesOfWarnings() throws IOException {
        serve(request -> new Reply(201, "{\"warnings\":[{\"detail\":\"Careful.\",\"position\":1}]}"));
        String file = file("\uFEFFSiemens\r\n\r\nSiemens\r\n  Müller, Inc. \r\n \r\n");

        Result result = remote("lists", "put", "Größte", file, "--public");

        assertThat(api.requests.get(0))
                .extracting(Request::method, Request::target, Request::body)
                .containsExactly(
                        "PUT",
                        "/api/lists/gr%C3%B6%C3%9Fte",
                        "{\"public\":true,\"entries\":[\"Siemens\",\"Müller, Inc.\"]}");
        assertThat(result.err())
                .contains("line 4: Warning: Careful.", "Created the list größte, with 2 entries. It is public.");
        assertThat(result.exit()).isZero();
    }

    @Test
    void putReadsFromStandardInputWhatShowPrints() throws IOException {
        String list = "{\"public\":false,\"entries\":[\"#1\",\"\\\"Deutsche Bank\\\"\"]}";
        serve(request -> new Reply(200, list));
        String shown = remote("lists", "show", "banks").out();
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream(shown.getBytes(StandardCharsets.UTF_8)));
        try {
            assertThat(remote("lists", "put", "banks", "-").err()).contains("Replaced", "not public");
        } finally {
            System.setIn(before);
        }
        assertThat(shown).isEqualTo("#1\n\"Deutsche Bank\"\n");
        assertThat(api.requests.get(1).body()).isEqualTo(list);
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, Müller", "UTF-16, Müller", "UTF-16LE, Miller"})
    void anotherEncodingMustBeNamed(String encoding, String entry) throws IOException {
        serve(request -> new Reply(200, "{}"));
        String file = Files.write(dir.resolve("list"), entry.getBytes(encoding)).toString();
        assertThat(remote("lists", "put", "a", file).err()).contains("not UTF-8", "--encoding");
        remote("lists", "put", "a", file, "--encoding", encoding);
        assertThat(api.requests)
                .singleElement()
                .extracting(Request::body)
                .asString()
                .contains("[\"" + entry + "\"]");
    }

    @Test
    void emptiesAListOnlyWhenToldTo() throws IOException {
        serve(request -> new Reply(200, "{}"));
        assertThat(remote("lists", "put", "a", file("\n")).err()).contains("no entries", "--allow-empty");
        remote("lists", "put", "a", file("\n"), "--allow-empty");
        assertThat(api.requests).extracting(Request::body).containsExactly("{\"public\":false,\"entries\":[]}");
    }

    @Test
    void listsOneALine() throws IOException {
        String list = "{\"name\":\"banks\",\"public\":false,\"size\":2}";
        serve(request -> new Reply(200, "{\"items\":[" + list + "],\"next\":null}"));
        assertThat(remote("lists", "list").out()).isEqualTo(list + "\n");
    }

    @Test
    void deletesAListInUseOnlyByForce() throws IOException {
        serve(request -> request.target().equals("/api/lists/banks?force=true")
                ? new Reply(200, "")
                : new Reply(409, "{\"detail\":\"Alerts use it. With ?force=true, they take it to be empty.\"}"));
        Result refused = remote("lists", "delete", "banks");
        assertThat(refused.err()).contains("With --force, they");
        assertThat(refused.exit()).isEqualTo(1);
        assertThat(remote("lists", "delete", "banks", "--force").exit()).isZero();
        assertThat(api.requests).extracting(Request::method).containsOnly("DELETE");
    }

    @Test
    void refusesAWrongNameOrFileBeforeAsking() throws IOException {
        serve(request -> new Reply(200, "{}"));
        assertThat(remote("lists", "delete", "../alerts").err()).contains("cannot be a list's name");
        assertThat(remote("lists", "put", "a", dir.resolve("typo").toString()).err())
                .contains("no such file");
        assertThat(api.requests).isEmpty();
    }
}
