<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tipoff</groupId>
    <artifactId>tipoff-shared</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../src-shared</relativePath>
  </parent>

  <artifactId>tipoff-percolator-service</artifactId>
  <description>Polls feeds, indexes the news, percolates it, and routes the matches.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tipoff</groupId>
      <artifactId>tipoff-feeds</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tipoff</groupId>
      <artifactId>tipoff-messaging</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tipoff</groupId>
      <artifactId>tipoff-search</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-scheduler</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tipoff</groupId>
      <artifactId>tipoff-servers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-junit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>percolator-service</finalName>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
