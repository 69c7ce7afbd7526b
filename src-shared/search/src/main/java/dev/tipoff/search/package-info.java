/**
 * Elasticsearch: the alert index that percolates, and the article index.
 *
 * <p>Both are built from one list of article fields, and every query comes from {@code QueryCompiler}, so what a
 * preview says is what an alert does. No JSON of Elasticsearch leaves this module. It uses only what Elasticsearch
 * 7.17 and later and OpenSearch 2 have in common.
 */
package dev.tipoff.search;
