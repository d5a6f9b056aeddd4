"""The Discord adapter: dispatching interactions, rendering responses and delivering them."""
