"""Listen Up!"""
