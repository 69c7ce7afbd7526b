package dev.tipoff.notifier.bounces.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SnsTopicsTest {

    @Test
    void aTopicsCertificatesComeFromItsOwnRegionOverTls() {
        assertThat(SnsTopics.origin("arn:aws:sns:eu-west-1:123456789012:bounces"))
                .isEqualTo("https://sns.eu-west-1.amazonaws.com");
        assertThat(SnsTopics.origin("arn:aws-cn:sns:cn-north-1:123456789012:bounces"))
                .isEqualTo("https://sns.cn-north-1.amazonaws.com.cn");
        assertThatThrownBy(() -> SnsTopics.origin("bounces")).hasMessageContaining("Give a topic's ARN");
    }
}
