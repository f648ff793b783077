"""The operating system: workers, downloads, files and the service."""
