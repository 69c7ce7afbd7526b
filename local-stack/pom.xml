<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tipoff</groupId>
    <artifactId>tipoff</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tipoff-local-stack</artifactId>
  <description>Runs Tipoff and its servers on one machine. Plain JVM code, outside the Quarkus BOM.</description>
  <packaging>pom</packaging>

  <modules>
    <module>servers/kafka</module>
    <module>servers/elasticsearch</module>
    <module>servers/opensearch</module>
    <module>servers/cassandra</module>
    <module>servers</module>
  </modules>
</project>
