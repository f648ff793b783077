"""Hosting Listen Up!"""
