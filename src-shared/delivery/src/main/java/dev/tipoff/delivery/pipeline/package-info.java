/** The one path that every mail and webhook call takes. Start at {@code DeliveryPipeline}. */
package dev.tipoff.delivery.pipeline;
