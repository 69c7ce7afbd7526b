name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    name: Tests on Elasticsearch ${{ matrix.elasticsearch }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        elasticsearch: [7.17.29, 8.19.4, 9.1.4]
    env:
      # The tests start their servers with Testcontainers wherever a Docker engine answers.
      TIPOFF_TEST_ELASTICSEARCH_IMAGE: docker.elastic.co/elasticsearch/elasticsearch:${{ matrix.elasticsearch }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17", cache: maven}
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs-${{ matrix.elasticsearch }}
          path: |
            **/target/surefire-reports
            system-tests/target/installs/*/*.log

  long:
    name: .ci/${{ matrix.script }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        script: [faults, native, postfix]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17", cache: maven}
      - run: .ci/${{ matrix.script }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs-${{ matrix.script }}
          path: |
            **/target/surefire-reports
            system-tests/target/installs/*/*.log
            system-tests/target/postfix-*.log
            system-tests/target/dovecot.log

  kubernetes:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17", cache: maven}
      - uses: mamba-org/setup-micromamba@v2
      - name: Install promtool
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends prometheus
      - run: .ci/k8s

  images:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        program: [percolator-service, notifier-service, window-runner]
    env:
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17", cache: maven}
      - name: Build the binary in Quarkus's Mandrel image
        run: >-
          ./mvnw -B -ntp -Dnative -Dquarkus.native.container-build=true -Dquick -Dmaven.test.skip
          -pl "$PROGRAM" -am package
      - name: Build the image and start it
        run: .ci/images "$PROGRAM"
      - run: docker save "tipoff/$PROGRAM:local" | gzip >"$PROGRAM-image.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.program }}
          path: ${{ matrix.program }}-image.tar.gz
          retention-days: 7

  archive:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17", cache: maven}
      - run: ./release
      - name: Run the demo from the archive, outside the checkout
        run: |
          tar -xzf target/tipoff-*.tar.gz -C "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"/tipoff-*/
          ./tipoff demo
          ./tipoff down
      - uses: actions/upload-artifact@v4
        with:
          name: release-archive
          path: target/tipoff-*.tar.gz
          retention-days: 7

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, long, kubernetes, images, archive]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v5
        with: {pattern: release-*, merge-multiple: true}
      - name: Push the images
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          for program in percolator-service notifier-service window-runner; do
            image=ghcr.io/${GITHUB_REPOSITORY,,}/$program:${GITHUB_REF_NAME#v}
            docker load --input "$program-image.tar.gz"
            docker tag "tipoff/$program:local" "$image"
            docker push "$image"
          done
      - name: Draft the release
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes tipoff-*.tar.gz
