<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%date{ISO8601} %-5level [%logger{0}] %msg%n</pattern>
    </encoder>
  </appender>
  <!-- This one says when the server has started. -->
  <logger name="org.apache.cassandra.transport.PipelineConfigurator" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
