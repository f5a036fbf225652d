"""From Python's syntax trees and live values to JavaScript."""
