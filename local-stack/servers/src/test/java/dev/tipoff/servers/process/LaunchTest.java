package dev.tipoff.servers.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LaunchTest {
    private static final Readiness READY = new Readiness.Logs("ready");

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void stopEndsAProcessAndThoseThatItStarted(Lifetime lifetime) throws IOException {
        RunningProcess parent = shell("sleep 600 & echo $!; echo ready; wait", lifetime);
        ProcessId child = firstLoggedPid(parent.awaitReady());
        assertThat(child.alive()).isTrue();

        parent.stop();

        assertThat(parent.isAlive()).isFalse();
        assertThat(child.alive()).isFalse();
    }

    @Test
    void aPidThatNowNamesAnotherProcessIsNotSignalled() throws IOException {
        try (RunningProcess bystander = shell("exec sleep 600", Lifetime.THIS_JVM)) {
            ProcessId stale = new ProcessId(bystander.pid(), "an earlier start");

            stale.stop();
            stale.kill();

            assertThat(stale.alive()).isFalse();
            assertThat(bystander.isAlive()).isTrue();
        }
    }

    @Test
    void aDeathWhileStartingIsReportedWithThatRunsLastLines() throws Exception {
        assertThat(shell("echo ready; exit 3", Lifetime.THIS_JVM).awaitExit(Duration.ofMinutes(1)))
                .isEqualTo(3);

        RunningProcess second = shell("echo no disk; printf '\\tat some.Frame\\n'", Lifetime.THIS_JVM);

        assertThatThrownBy(second::awaitReady)
                .isInstanceOf(LaunchFailure.class)
                .hasMessage("shell ended while starting. The end of " + folder.resolve("log") + ":\n  no disk");
    }

    @Test
    void aChildDoesNotOutliveAJvmThatIsKilled() throws IOException {
        List<String> command =
                Jvm.command("parent", "-cp", System.getProperty("java.class.path"), Parent.class.getName());
        RunningProcess parent = launch(command, Lifetime.THIS_JVM).awaitReady();
        ProcessId child = firstLoggedPid(parent);
        assertThat(child.alive()).isTrue();

        parent.kill();

        await().until(() -> !child.alive());
    }

    private static ProcessId firstLoggedPid(RunningProcess process) {
        return ProcessId.of(Long.parseLong(process.log().tail(2).get(0)));
    }

    private RunningProcess shell(String script, Lifetime lifetime) throws IOException {
        return launch(List.of("sh", "-c", script), lifetime);
    }

    private RunningProcess launch(List<String> command, Lifetime lifetime) throws IOException {
        return new Launch("shell", command, Map.of(), folder, folder.resolve("log")).start(READY, lifetime);
    }

    static final class Parent {
        public static void main(String[] args) throws Exception {
            RunningProcess child = new Launch(
                            "child", List.of("sleep", "600"), Map.of(), Path.of("."), Path.of("child"))
                    .start(READY, Lifetime.THIS_JVM);
            System.out.println(child.pid() + "\nready");
            child.awaitExit(Duration.ofMinutes(10));
        }
    }
}
